// Sending commands one at a time, and showing the updates that answer them.
import * as effects from "./effects.js";
import { morphContents } from "./morph.js";

const BUSY_POLL_INTERVAL_MS = 40;
// An idle page polls too, to follow other tabs and to notice a lost connection.
const IDLE_POLL_INTERVAL_MS = 2000;
const RETRY_INTERVAL_MS = 1000;
const SLOW_RESPONSE_MS = 400;
const COMMAND_TIMEOUT_MS = 10000;
const UPLOAD_TIMEOUT_MS = 120000;
const LOST_NOTICE = "The connection to the game is lost. Trying again… If you restarted it, open its new address.";
const RESTART_NOTICE = "The game was restarted. Open the new address that it printed.";
const STALE_NOTICE = "The game had moved on in another tab, so that did nothing.";

export const startData = JSON.parse(document.body.dataset.start);
const pageId = Math.random().toString(36).slice(2);
let { revision, versions } = startData;
const queue = [];
let pendingRegions = {};
let pendingEffects = [];
let isConnected = true;
let isSending = false;
let pollTimer;

/** Whether the page has yet to show the result of some input. */
export const hasPendingInput = () => document.body.classList.contains("has-pending-input");

/** Send `command`, an array of its name and arguments. Return whether it was queued. */
export function sendCommand(command) {
  return enqueueRequest(createCommandRequest(command));
}

function createCommandRequest(command) {
  const headers = { "Content-Type": "application/json" };
  return { path: "commands", body: JSON.stringify(command), headers, isPoll: command[0] === "Poll" };
}

export function sendUpload(file) {
  enqueueRequest({ path: "uploads", body: file, query: { name: file.name }, timeoutMs: UPLOAD_TIMEOUT_MS });
}

export function pollServer() {
  if (!isSending && !document.hidden) sendCommand(["Poll"]);
}

function enqueueRequest(request) {
  // Input during an outage is dropped: played back later, it would bet unseen.
  if (!isConnected) return false;
  queue.push(request);
  if (!request.isPoll) document.body.classList.add("has-pending-input");
  if (!isSending) drainQueue();
  return true;
}

async function drainQueue() {
  isSending = true;
  clearTimeout(pollTimer);
  let isBusy = false;
  try {
    while (queue.length) {
      const update = await requestUpdate(queue.shift());
      isBusy = update?.isBusy ?? false;
    }
    // Showing an update while input is queued would briefly undo that input.
    showPendingUpdates();
  } finally {
    isSending = false;
    document.body.classList.remove("has-pending-input");
    effects.showProgress(isBusy);
    pollTimer = setTimeout(pollServer, isBusy ? BUSY_POLL_INTERVAL_MS : IDLE_POLL_INTERVAL_MS);
  }
}

async function requestUpdate(request) {
  const progressTimer = setTimeout(effects.showProgress, SLOW_RESPONSE_MS, true);
  let { update, connectionNotice, rejectionNotice } = await postRequest(request);
  clearTimeout(progressTimer);
  if (!update) {
    update = await resynchronize(connectionNotice);
    if (request.body instanceof File) effects.showNotice("The file could not be sent.");
    else if (rejectionNotice) effects.showNotice(rejectionNotice);
    if (!update) return null;
  }
  if (update.isStale || (request.isPoll && update.revision !== revision)) {
    // The queued input was meant for a state that no longer exists.
    if (queue.splice(0).length > 0 || update.isStale) effects.showNotice(STALE_NOTICE);
  }
  ({ revision, versions } = update);
  Object.assign(pendingRegions, update.regions);
  pendingEffects.push(...update.effects);
  return update;
}

/**
 * Poll for every region after a failed request, until the server responds.
 * The request is not repeated, because that could bet long after the player's input.
 */
async function resynchronize(connectionNotice) {
  versions = {};
  for (;;) {
    queue.length = 0;
    if (connectionNotice) {
      setConnectionNotice(connectionNotice);
      await new Promise((resolve) => setTimeout(resolve, RETRY_INTERVAL_MS));
    }
    const result = await postRequest(createCommandRequest(["Poll"]));
    connectionNotice = result.connectionNotice;
    if (!connectionNotice) {
      setConnectionNotice("");
      return result.update;
    }
  }
}

/** Return an object with one of `update`, `connectionNotice` and `rejectionNotice`. */
async function postRequest({ path, body, headers, query, isPoll, timeoutMs = COMMAND_TIMEOUT_MS }) {
  // Input may already show on the page, so the regions that take it are always fetched.
  const knownVersions = isPoll ? versions : { ...versions, machine: "", tool_fields: "" };
  const url = `${path}?${new URLSearchParams({ ...knownVersions, ...query, page: pageId, revision })}`;
  const controller = new AbortController();
  const timeoutTimer = setTimeout(() => controller.abort(), timeoutMs);
  try {
    const response = await fetch(url, { method: "POST", body, headers, signal: controller.signal });
    if (response.status === 403) return { connectionNotice: RESTART_NOTICE };
    if (response.ok) return { update: await response.json() };
    return { rejectionNotice: response.status === 413 ? "That text is too long." : "The game refused that request." };
  } catch {
    return { connectionNotice: LOST_NOTICE };
  } finally {
    clearTimeout(timeoutTimer);
  }
}

function setConnectionNotice(notice) {
  if (notice || !isConnected) effects.showNotice(notice, true);
  // A modal dialog would cover the notice. The next update reopens a prompt.
  if (notice) for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  isConnected = !notice;
  document.body.classList.toggle("is-disconnected", !isConnected);
}

function showPendingUpdates() {
  const [regions, effectCalls] = [pendingRegions, pendingEffects];
  pendingRegions = {};
  pendingEffects = [];
  for (const [id, html] of Object.entries(regions)) morphContents(document.getElementById(id), html);
  effects.syncPanels();
  for (const [name, ...effectArguments] of effectCalls) effects[name](...effectArguments);
}
