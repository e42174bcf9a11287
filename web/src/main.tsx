import { render } from "preact";
import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/frame.css";
import "./styles/form.css";
import "./styles/screens.css";
import "./styles/print.css";
import { App, isKnownScreen } from "./App";
import { usualSheet } from "./screens/sheet/Sheet";
import { go, route } from "./store/route";

route.subscribe(({ screen, subject }) => {
  if (!isKnownScreen(screen) || (screen === "sheet" && subject === "")) go("sheet", usualSheet(), "replace");
});

const root = document.getElementById("app");
if (root) render(<App />, root);
