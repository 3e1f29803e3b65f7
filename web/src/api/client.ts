export class ApiError extends Error {
  constructor(
    message: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

const PATIENCE_MS = 20_000;
const NO_CONTENT = 204;
export const NOT_FOUND = 404;
export const CONFLICT = 409;
export const DAMAGED = 410;

function unreached(): never {
  throw new ApiError("The server cannot be reached. Check the connection.");
}

async function request<T>(method: string, path: string, body?: object): Promise<T> {
  const json = body !== undefined && !(body instanceof Blob);
  const response = await fetch(`/api${path}`, {
    method,
    headers: json ? { "Content-Type": "application/json" } : {},
    body: json ? JSON.stringify(body) : body,
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(unreached);
  if (response.status === NO_CONTENT) return null as T;
  if (response.ok) return response.json().catch(unreached); // The line may break in mid-answer.
  const answer = await response.json().catch(() => null);
  throw new ApiError(answer?.detail ?? `The server answered ${response.status}.`, response.status);
}

export const get = <T>(path: string) => request<T>("GET", path);
export const post = <T>(path: string, body: object = {}) => request<T>("POST", path, body);
export const remove = (path: string) => request<null>("DELETE", path);
