import { byId, onClick, openDialog } from "./dom";

const noticeMilliseconds = 8000;
let timer = 0;

export function clearNotices(): void {
  for (const line of document.querySelectorAll(".notice")) {
    line.textContent = "";
  }
}

/** Tells the player something that is no part of the story. */
export function notify(text: string): void {
  clearNotices();
  const line = openDialog()?.querySelector(".notice") ?? byId("notice", HTMLElement);
  line.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(clearNotices, noticeMilliseconds);
}

let warned = false;

export function warnOfStorage(): void {
  if (warned) {
    return;
  }
  warned = true;
  const warning = byId("storage-warning", HTMLElement);
  warning.hidden = false;
  onClick("dismiss-warning", () => (warning.hidden = true));
}
