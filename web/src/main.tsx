import { render } from "preact";
import "./ui/base.css";
import { App } from "./App";
import { onSite } from "./site";
import { ignoreSecondTaps } from "./ui/taps";

const root = document.getElementById("app") as HTMLElement;

ignoreSecondTaps();
if (onSite) void import("./device/Site").then(({ startSite }) => render(startSite(<App />), root));
else render(<App />, root);
