/** The home page and the player's own page give this advice in the same words. */

import { hasHomeScreen } from "./persistence";

export const NOT_OFFLINE = {
  unsupported:
    "Splendor will not work offline here. That needs an address that begins with https, and a browser window that is not private.",
  failed:
    "Splendor will not work offline yet, because its files could not all be stored. The connection may have failed, or the device may be full.",
};

export const AFTER_A_WEEK = hasHomeScreen
  ? "Add Splendor to your Home Screen and play there: tap Share, then Add to Home Screen. Otherwise this browser may delete your games after seven days without a visit."
  : "This browser may delete your games after seven days without a visit. To be safe, export them now and then.";
