/** Keeps this browser's push subscription and the server's copy of it the same. */

import { get, post, remove } from "../api/client";
import type { Key, Me } from "../api/types";

/**
 * Stores the id of the device that asked for pushes. The server forgets a subscription that has
 * lapsed, so only this tells that apart from one that was stopped. A removed device gets a new id.
 */
const WISH = "notified device";

const thisDevice = async () => (await get<Me>("/me")).devices.find((device) => device.is_this);

export async function startNotifications() {
  if ((await Notification.requestPermission()) !== "granted")
    throw new Error("Notifications are blocked for this site; allow them in the browser.");
  await navigator.serviceWorker.register("/service-worker.js");
  await subscribe(await navigator.serviceWorker.ready, false);
  localStorage.setItem(WISH, (await thisDevice())?.id ?? "");
}

export async function stopNotifications() {
  await remove("/me/push");
  localStorage.removeItem(WISH);
  await unsubscribe();
}

/** Runs at each page load, since a browser may replace or drop a subscription without a word. */
export async function renewNotifications() {
  const registration = await navigator.serviceWorker?.getRegistration();
  if (!registration) return;
  const device = await thisDevice();
  const isWanted = device && (device.has_push || device.id === localStorage.getItem(WISH));
  if (!isWanted) return unsubscribe();
  if (Notification.permission !== "granted") return stopNotifications();
  localStorage.setItem(WISH, device.id);
  await subscribe(registration, device.has_push);
}

async function subscribe({ pushManager }: ServiceWorkerRegistration, mayKeep: boolean) {
  const { key } = await get<Key>("/me/push");
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const old = await pushManager.getSubscription();
  if (old && !(mayKeep && keyOf(old) === key)) await old.unsubscribe();
  // A subscription that is still there is simply handed back.
  await post("/me/push", (await pushManager.subscribe(options)).toJSON());
}

async function unsubscribe() {
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
}

/** The server's key that a subscription was made for, in base64 for URLs. */
function keyOf({ options }: PushSubscription) {
  const bytes = new Uint8Array(options.applicationServerKey ?? new ArrayBuffer(0));
  const text = btoa(String.fromCharCode(...bytes));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
