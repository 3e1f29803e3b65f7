import { render } from "preact";
import "./ui/base.css";
import { App } from "./App";
import { loadAbout } from "./api/about";
import { Notice } from "./ui/Notice";

const root = document.getElementById("app") as HTMLElement;

loadAbout().then(
  () => render(<App />, root),
  (error: Error) => render(<Notice title="The table cannot open">{error.message}</Notice>, root),
);
