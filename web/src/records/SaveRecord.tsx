import { about } from "../api/about";
import type { Moment } from "../api/types";
import { Icon } from "../art/Icon";
import { CopyField } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { pathTo } from "./links";

/** Offers a position as a link and as a file. */
export function SaveRecord({ record, at, onClose }: Moment & { onClose: () => void }) {
  return (
    <Dialog title="Save or share" onClose={onClose}>
      <p>The link holds the position itself, with the moves that led to it.</p>
      <CopyField label="Link to this position" text={about.share.url + pathTo(record, at)} />
      {about.share.reach === "computer" && (
        <p class="quiet small">It opens on any computer that runs Splendor at this address.</p>
      )}
      <a
        class="button"
        download="position.splendor"
        href={`data:application/octet-stream,${encodeURIComponent(record)}`}
      >
        <Icon name="download" />
        Save as a record
      </a>
    </Dialog>
  );
}
