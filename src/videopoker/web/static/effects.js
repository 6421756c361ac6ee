// What the page does besides showing HTML. The server names these in its updates.
const NOTICE_DURATION_MS = 4000;
const FLIP_DURATION_MS = 150;
const FLIP_STAGGER_MS = 45;

const getElement = (id) => document.getElementById(id);
const hasTool = () => Boolean(getElement("tool_tabs").firstElementChild);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const finePointer = matchMedia("(pointer: fine)");
const soundBuffers = new Map();
let audioContext;
let noticeTimer;
let isNavigatingBack = false;

/** Whether the tool covers the machine, as on a phone. */
export const isMachineCovered = () => getComputedStyle(document.querySelector("main")).display === "none";

/** Open or close the prompt and the tool to match their regions. */
export function syncPanels() {
  const prompt = getElement("prompt");
  if (prompt.firstElementChild && !prompt.open) prompt.showModal();
  if (!prompt.firstElementChild && prompt.open) prompt.close();
  document.body.classList.toggle("has-tool", hasTool());
  if (!hasTool()) hideTool();
}

export function showTool() {
  document.body.classList.add("shows-tool");
  syncHistory();
  getElement("tool_body").scrollTop = 0;
  document.querySelector(".list-picker [aria-current]")?.scrollIntoView({ block: "center" });
  // On a touch screen, focusing a field would raise the keyboard over the report.
  const field = finePointer.matches && document.querySelector("[data-first-focus]");
  if (field) field.select();
  (field || getElement("tool")).focus();
}

export function showMachine() {
  document.activeElement?.blur();
  hideTool();
}

function hideTool() {
  document.body.classList.remove("shows-tool");
  syncHistory();
}

/** Keep one history entry while a tool covers the machine, so that Back returns to it. */
function syncHistory() {
  // history.back() is asynchronous; restoreFromHistory calls this when it has finished.
  if (isNavigatingBack) return;
  if (isMachineCovered() && !history.state?.showsTool) history.pushState({ showsTool: true }, "");
  if (!document.body.classList.contains("shows-tool") && history.state?.showsTool) {
    isNavigatingBack = true;
    history.back();
  }
}

/** Show the tool or the machine, as the current history entry records. */
export function restoreFromHistory() {
  if (!isNavigatingBack) {
    document.body.classList.toggle("shows-tool", hasTool() && Boolean(history.state?.showsTool));
  }
  isNavigatingBack = false;
  syncHistory();
}

export function showDialog(html) {
  const dialog = getElement("dialog");
  dialog.innerHTML = html;
  dialog.className = dialog.firstElementChild.dataset.dialogClass ?? "";
  if (!dialog.open) dialog.showModal();
  dialog.focus();
}

export function closeDialog() {
  getElement("dialog").close();
}

export function showNotice(text, isPersistent = false) {
  clearTimeout(noticeTimer);
  const notice = getElement("notice");
  if (notice.textContent !== text) notice.textContent = text;
  if (!isPersistent) noticeTimer = setTimeout(showNotice, NOTICE_DURATION_MS, "", true);
}

export function showProgress(isBusy) {
  getElement("progress").hidden = !isBusy;
}

export function announceHtml(html) {
  getElement("announcement").innerHTML = html;
}

export function downloadFile(url) {
  Object.assign(document.createElement("a"), { href: url, download: "" }).click();
  showNotice("The file is in your downloads.");
}

export function flipCards(positions, durationScale) {
  celebrateWin("");
  if (reducedMotion.matches) return;
  const faces = document.querySelectorAll(".card .face");
  const duration = FLIP_DURATION_MS * durationScale;
  positions.forEach((position, index) => {
    const timing = { duration, delay: index * FLIP_STAGGER_MS * durationScale, fill: "backwards" };
    faces[position].animate({ transform: ["scaleX(1)", "scaleX(0)", "scaleX(1)"] }, timing);
    // The image hides for the first half, which shows the back behind it.
    faces[position].firstElementChild.animate({ opacity: [0, 0, 1, 1], offset: [0, 0.5, 0.5, 1] }, timing);
  });
}

export function celebrateWin(html) {
  getElement("celebration").innerHTML = html;
}

/** Browsers allow sound only once this has been called during the player's input. */
export function unlockSound() {
  audioContext ??= new AudioContext();
  if (audioContext.state !== "running") audioContext.resume();
}

export async function playSound(url) {
  if (!audioContext) return;
  try {
    if (!soundBuffers.has(url)) {
      const response = await fetch(url);
      soundBuffers.set(url, await audioContext.decodeAudioData(await response.arrayBuffer()));
    }
    const source = new AudioBufferSourceNode(audioContext, { buffer: soundBuffers.get(url) });
    source.connect(audioContext.destination);
    source.start();
  } catch {
    // The game is complete without sound, and the connection reports its own loss.
  }
}
