import "./styles/tokens.css";
import "./styles/base.css";
import "./components";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app/App";
import { undoByKeyboard } from "./app/shortcuts";
import { t } from "./i18n";
import { keepSession } from "./session/keep";
import { followLink } from "./state/link";
import { language, theme } from "./state/preferences";

effect(() => {
  document.documentElement.lang = language.value === "zh" ? "zh-Hans" : "en";
  document.documentElement.dataset.theme = theme.value;
  document.title = t.app.name;
});

const root = document.getElementById("app") as HTMLElement;
root.replaceChildren();
render(<App />, root);

addEventListener("keydown", undoByKeyboard);
addEventListener("hashchange", followLink);
keepSession(!followLink());
