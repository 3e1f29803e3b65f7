import { get, post, remove } from "../api/client";
import type { Key, Me } from "../api/types";
import { useRequest } from "../api/useRequest";
import { Part } from "../ui/Part";
import { showError } from "../ui/Toasts";

async function subscribe() {
  if ((await Notification.requestPermission()) !== "granted")
    throw new Error("Notifications are blocked for this site; allow them in the browser.");
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key } = await get<Key>("/me/push");
  await (await pushManager.getSubscription())?.unsubscribe(); // It may be for another key.
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await post("/me/push", made.toJSON());
}

function whyNot() {
  if (!isSecureContext) return "Notifications need a server with HTTPS.";
  if (!("PushManager" in window))
    return "This browser gives no notifications. On an iPhone, add the page to the home screen first.";
}

export function Notifications({ me, onChange }: { me: Me; onChange: () => void }) {
  const { send, busy } = useRequest();
  const on = me.devices.some((device) => device.is_this && device.has_push);
  const flip = async () => void (await (on ? remove("/me/push") : subscribe()));
  return (
    <Part title="Notifications">
      <p class="quiet small">
        {whyNot() ??
          `This device ${on ? "is" : "can be"} told when it is your turn against friends.`}{" "}
        To keep the page as an app, choose Install or Add to Home Screen in the browser’s menu.
      </p>
      {!whyNot() && (
        <button class="button" disabled={busy} onClick={() => send(flip, onChange, showError)}>
          {on ? "Stop notifications" : "Tell me when it is my turn"}
        </button>
      )}
    </Part>
  );
}
