/**
 * Keeps a copy of Python's memory from the end of its imports, so that later starts skip them.
 * The site works without one, so every failure here is ignored.
 */

interface Snapshot {
  memory: Uint8Array<ArrayBuffer>;
  layout: string;
}

const nameFor = (runtime: string) => `splendor-snapshot ${new URL("..", runtime).pathname}`;

export async function storedSnapshot(runtime: string): Promise<Snapshot | undefined> {
  try {
    const found = await caches.match(runtime, { cacheName: nameFor(runtime) });
    const layout = found?.headers.get("Layout") ?? "";
    return found && { memory: new Uint8Array(await found.arrayBuffer()), layout };
  } catch {
    return undefined;
  }
}

export async function keepSnapshot(runtime: string, { memory, layout }: Snapshot) {
  try {
    const cache = await caches.open(nameFor(runtime));
    await cache.put(runtime, new Response(memory, { headers: { Layout: layout } }));
  } catch (error) {
    console.warn("The next start will be slow.", error);
  }
}

/** Deletes the snapshot of this version or an earlier one. Returns true if there was one. */
export async function forgetSnapshot(runtime: string) {
  try {
    const cache = await caches.open(nameFor(runtime));
    const deleted = await Promise.all((await cache.keys()).map((key) => cache.delete(key)));
    return deleted.length > 0;
  } catch {
    return false;
  }
}
