import { useLocation } from "preact-iso";
import { remove } from "../api/client";
import { showError } from "../ui/Toasts";

/** Takes a table off the reader's list, and goes home. */
export function useLeave(id: string) {
  const { route } = useLocation();
  return () => remove(`/tables/${id}`).then(() => route("/"), showError);
}
