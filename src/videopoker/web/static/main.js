// Turning the player's input into commands. No rule of the game is here.
import { hasPendingInput, pollServer, sendCommand, sendUpload, startData } from "./connection.js";
import * as effects from "./effects.js";

const KEY_NAMES = { " ": "space", Enter: "enter", Escape: "escape" };
const DOUBLE_CLICK_TIMEOUT_MS = 350;
const DOUBLE_CLICK_DISTANCE_PX = 32;
const dialog = document.getElementById("dialog");
const prompt = document.getElementById("prompt");
const tool = document.getElementById("tool");
const getToolKind = () => tool.querySelector("[data-key]").dataset.key;
const preloadedImages = [];
let previousClick = null;

function activateControl(control) {
  const { command, dialog: dialogUrl, effect } = control.dataset;
  const isDisabled = control.getAttribute("aria-disabled") === "true";
  // Pending input may enable the control, so then the server decides.
  if (isDisabled && !hasPendingInput()) return;
  if (effect) return effects[effect]();
  if (dialogUrl) return loadDialog(dialogUrl);
  if (dialog.contains(control)) dialog.close();
  if (!sendCommand(JSON.parse(command))) return;
  if (control.matches(".card") && !isDisabled) {
    // The hold shows at once, and the server's answer confirms it.
    control.setAttribute("aria-pressed", control.getAttribute("aria-pressed") !== "true");
  }
  if (control.closest("#tool_buttons")) document.getElementById("tool_body").scrollTop = 0;
}

async function loadDialog(url) {
  const response = await fetch(url).catch(() => null);
  if (response?.ok) effects.showDialog(await response.text());
  else pollServer();
}

function handleClick(event) {
  if (event.target === dialog) return dialog.close();
  const control = event.target.closest("[data-command], [data-dialog], [data-effect]");
  if (!control) return;
  const { timeStamp, clientX, clientY } = event;
  const click = { timeStamp, clientX, clientY, command: control.dataset.command };
  if (control.matches("#machine .is-primary") && isRepeatedClick(click)) return;
  previousClick = click;
  activateControl(control);
}

/** Whether `click` completes a double click, or repeats one that has no response yet. */
function isRepeatedClick(click) {
  if (!previousClick) return false;
  const isSameCommand = click.command === previousClick.command;
  if (isSameCommand && hasPendingInput()) return true;
  // The first click can replace its target with another control.
  const distance = Math.hypot(click.clientX - previousClick.clientX, click.clientY - previousClick.clientY);
  const isRecent = click.timeStamp - previousClick.timeStamp < DOUBLE_CLICK_TIMEOUT_MS;
  return isRecent && (isSameCommand || distance < DOUBLE_CLICK_DISTANCE_PX);
}

function handleKey(event) {
  const { target, key } = event;
  previousClick = null;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const isActivation = key === " " || key === "Enter";
  // A control that has the focus takes these keys itself.
  if (isActivation && target.matches("button, summary, select, [type=file]")) {
    if (event.repeat) event.preventDefault();
    return;
  }
  if (dialog.open) return;
  if (!prompt.open && (tool.contains(target) || effects.isMachineCovered())) {
    if (event.repeat && (key === "Escape" || key === "Enter")) return;
    if (key === "Escape") return document.getElementById("close_tool").click();
    if (key === "Enter") return tool.querySelector("footer .is-primary")?.click();
    if (target.matches("input, select") || effects.isMachineCovered()) return;
  }
  // The digit keys hold cards on every layout, including those that need Shift.
  const keyName = KEY_NAMES[key] ?? /^Digit([1-5])$/.exec(event.code)?.[1] ?? key;
  if (!(key in KEY_NAMES) && keyName.length > 1) return;
  event.preventDefault();
  if (event.repeat) return;
  const card = prompt.open ? null : document.querySelector(`.card[aria-keyshortcuts="${CSS.escape(keyName)}"]`);
  if (card?.getAttribute("aria-disabled") === "false") activateControl(card);
  else sendCommand(["PressKey", keyName]);
}

function handleInput({ target }) {
  if (target.type === "file") return uploadFile(target);
  sendCommand(["EditField", getToolKind(), target.name, target.value]);
  if (target.matches("select")) target.selectedIndex = 0;
}

function uploadFile(input) {
  const [file] = input.files;
  if (!file) return;
  dialog.close();
  if (file.size > Number(input.dataset.maxBytes)) effects.showNotice(input.dataset.sizeError);
  else sendUpload(file);
}

function handlePaste(event) {
  // An <input> would remove the line breaks of a pasted pay table.
  const text = event.clipboardData.getData("text/plain");
  if (!tool.contains(document.activeElement) || !/[\r\n]/.test(text.trim())) return;
  event.preventDefault();
  sendCommand(["PasteText", getToolKind(), document.activeElement.name || null, text]);
}

/** Fetch the deck one card at a time, which leaves connections free for commands. */
async function preloadFaces() {
  const query = matchMedia(document.querySelector(".face source").media).matches ? "?large-index" : "";
  for (const url of startData.faceUrls.map((faceUrl) => faceUrl + query)) {
    const image = new Image();
    preloadedImages.push(image);
    await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve, src: url }));
  }
}

document.addEventListener("click", handleClick);
document.addEventListener("keydown", handleKey);
document.addEventListener("input", handleInput);
document.addEventListener("paste", handlePaste);
document.addEventListener("visibilitychange", pollServer);
for (const type of ["click", "keydown"]) {
  document.addEventListener(type, effects.unlockSound);
  document.addEventListener(type, () => effects.celebrateWin(""));
}
// A clicked button must not take the focus, or Space would press it and not deal.
document.querySelector("main").addEventListener("mousedown", (event) => {
  if (!event.target.closest("button")) return;
  event.preventDefault();
  document.activeElement?.blur();
});
prompt.addEventListener("cancel", (event) => {
  event.preventDefault();
  sendCommand(["AnswerPrompt", null]);
});
addEventListener("focus", pollServer);
addEventListener("pageshow", pollServer);
addEventListener("popstate", effects.restoreFromHistory);
addEventListener("load", preloadFaces);
effects.restoreFromHistory();
effects.syncPanels();
pollServer();
