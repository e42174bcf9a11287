import { render } from "preact";
import "./styles/theme.css";

const root = document.getElementById("app");
if (root) render(<h1>rulec workbench</h1>, root);
