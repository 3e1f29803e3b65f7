import { render } from "preact";
import "./ui/base.css";
import { App } from "./App";
import { ignoreSecondTaps } from "./ui/taps";

ignoreSecondTaps();
render(<App />, document.getElementById("app") as HTMLElement);
