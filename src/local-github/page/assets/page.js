import { drawDiagrams } from "./diagrams.js";
import { enhance } from "./form.js";
import { showLines } from "./lines.js";
import { startPolling } from "./live.js";

const form = document.querySelector("main > form");

startPolling();
if (form) enhance(form);
drawDiagrams();
showLines();
addEventListener("hashchange", showLines);
