import { effect } from "@preact/signals";
import { render } from "preact";
import { language } from "./language/words";
import { App } from "./shell/app";
import "./styles/index.css";

effect(() => {
  document.documentElement.lang = language.value;
});

render(<App />, document.getElementById("app")!);
