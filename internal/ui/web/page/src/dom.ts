/** Returns the element of page.html that has an id. */
export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`the page has no ${id}`);
  }
  return found;
}

export function onClick(id: string, action: () => void): HTMLButtonElement {
  const found = byId(id, HTMLButtonElement);
  found.addEventListener("click", action);
  return found;
}

/** Acts when a form is sent. A sandboxed frame may get no submit event, so this takes the key and the click. */
export function onSubmit(id: string, action: () => void, options: AddEventListenerOptions = {}): void {
  const form = byId(id, HTMLFormElement);
  const send = (event: Event): void => {
    event.preventDefault();
    action();
  };
  const sendAtEnter = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && !event.isComposing) {
      send(event);
    }
  };
  form.querySelector("input")?.addEventListener("keydown", sendAtEnter, options);
  form.querySelector("[type=submit]")?.addEventListener("click", send, options);
  form.addEventListener("submit", send, options);
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Makes a button. The label is what a screen reader calls it. */
export function button(text: string, label: string, action: () => void): HTMLButtonElement {
  const made = element("button", "", text);
  made.type = "button";
  made.setAttribute("aria-label", label);
  made.addEventListener("click", action);
  return made;
}

/** Joins a dialog to the button that opens it. Its Close button, and a click beside it, shut it. */
export function dialog(name: string, onOpen?: () => void): HTMLDialogElement {
  const box = byId(`${name}-dialog`, HTMLDialogElement);
  const opener = onClick(`open-${name}`, () => {
    box.showModal();
    onOpen?.();
  });
  opener.disabled = false;
  box.querySelector(".close")?.addEventListener("click", () => box.close());
  box.addEventListener("click", ({ target, clientX, clientY }) => {
    const { left, right, top, bottom } = box.getBoundingClientRect();
    const inside = clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
    if (target === box && !inside) {
      box.close();
    }
  });
  return box;
}

export function openDialog(): Element | null {
  return document.querySelector("dialog[open]");
}

const maxFileName = 60;
const downloadMilliseconds = 60_000;

export function download(name: string, extension: string, contents: BlobPart): void {
  const safeName = name.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, maxFileName) ?? "game";
  const link = document.createElement("a");
  link.download = `${safeName}.${extension}`;
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), downloadMilliseconds);
}
