/**
 * Shows pushes, and renews their subscription. It caches nothing, since no game can be played
 * without the server.
 */

const worker = self as unknown as ServiceWorkerGlobalScope;

worker.addEventListener("push", (event) => {
  const { table, rivals } = event.data?.json() as { table: string; rivals: string[] };
  const body = `Against ${new Intl.ListFormat("en-GB").format(rivals)}`;
  const options = { body, tag: table, renotify: true, icon: "/icon-192.png" };
  event.waitUntil(worker.registration.showNotification("Your turn at Splendor", options));
});

worker.addEventListener("pushsubscriptionchange", (event) => {
  const renew = async () => {
    const { key } = await (await fetch("/api/me/push")).json();
    // If the browser has already made the new subscription, this hands it back.
    const options = { userVisibleOnly: true, applicationServerKey: key };
    const body = JSON.stringify(await worker.registration.pushManager.subscribe(options));
    const headers = { "Content-Type": "application/json" };
    await fetch("/api/me/push", { method: "POST", headers, body });
  };
  event.waitUntil(renew());
});

worker.addEventListener("notificationclick", (event) => {
  const path = `/t/${event.notification.tag}`;
  event.notification.close();
  const show = async () => {
    const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
    const open = pages.find((page) => new URL(page.url).pathname === path);
    await (open ? open.focus() : worker.clients.openWindow(path));
  };
  event.waitUntil(show());
});
