import { useCallback, useEffect, useState } from "preact/hooks";
import { post } from "../api/client";
import { useMutation } from "../api/queries";
import { here, replaceAddress } from "../location";
import { KeyForm } from "../ui/KeyForm";
import { Notice, Trouble } from "../ui/Notice";
import { useTitle } from "../ui/page";
import { Toasts } from "../ui/Toasts";
import { JoinDevice, keyInAddress } from "./JoinPage";

/** This replaces every page for a visitor who is not a member of a club by invitation. */
export function StrangerPage({ onAdmitted }: { onAdmitted: () => void }) {
  if (here().pathname !== "/join") return <AskForInvitation onAdmitted={onAdmitted} />;
  return (
    <>
      <JoinDevice />
      <Toasts />
    </>
  );
}

function AskForInvitation({ onAdmitted }: { onAdmitted: () => void }) {
  useTitle("By invitation only");
  const [admitted, setAdmitted] = useState(false);
  const { send, busy, failure } = useMutation();
  const redeem = useCallback(
    (key: string) =>
      send(
        () => post("/api/invitation", { body: { key } }),
        () => setAdmitted(true),
      ),
    [send],
  );
  useEffect(() => {
    const checkAddress = () => keyInAddress() && redeem(keyInAddress());
    checkAddress();
    addEventListener("hashchange", checkAddress);
    return () => removeEventListener("hashchange", checkAddress);
  }, [redeem]);
  useEffect(() => {
    if (admitted) (setAdmitted(false), onAdmitted());
  }, [admitted, onAdmitted]);
  return (
    <main class="page narrow panel rows">
      <h1>This club is by invitation only</h1>
      <p>Ask its host for the invitation link. Open that link, or paste it here.</p>
      <KeyForm label="Invitation link" busy={busy} onSubmit={redeem} />
      <Trouble failure={failure} />
      <p class="quiet small">
        If you are a member on another device, or have a recovery key,{" "}
        <a href="/join">join this device</a>.
      </p>
    </main>
  );
}

/** An invitation link leads here once its visitor is a member. */
export function InvitedPage() {
  useTitle("Welcome");
  useEffect(() => replaceAddress(here().pathname), []);
  return <Notice title="Welcome to the club">This browser can now play here.</Notice>;
}
