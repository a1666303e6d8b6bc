// Draws a stand-in Tk window. Entries are read here, at the click, so a slow link loses nothing.
function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function framed(title, ...inside) {
  const frame = make("div", "guessing-tk-window");
  frame.append(make("div", "guessing-tk-title", title), ...inside);
  return frame;
}

function render({ model, el }) {
  const desk = make("div", "guessing-tk");
  const printed = make("pre", "guessing-tk-printed");
  printed.setAttribute("role", "status");
  el.append(desk, printed);
  let lastUsed = null;
  let lastEntry = null;

  function use(target, focusAfter = target) {
    const entries = [...desk.querySelectorAll("input:not([readonly])")];
    const texts = Object.fromEntries(entries.map((each) => [each.dataset.number, each.value]));
    lastUsed = focusAfter;
    model.send({ target, texts });
  }

  function build(node) {
    let element;
    if (node.kind === "Button") {
      element = Object.assign(make("button", "", node.text), { disabled: !node.enabled });
      // As in real Tk, a mouse click leaves the cursor in the entry. `detail` is 0 for a key.
      element.onclick = (event) => use(node.number, (event.detail ? lastEntry : null) ?? node.number);
    } else if (node.kind === "Entry") {
      element = Object.assign(make("input", ""), { value: node.text, readOnly: !node.enabled });
      element.onfocus = () => (lastEntry = node.number);
      element.onkeydown = (event) => {
        if (event.key === "Enter" && !event.shiftKey && !event.isComposing) use(node.number);
      };
    } else if (node.kind === "Label") {
      element = make("div", "guessing-tk-label", node.text);
    } else {
      const { manager, side } = node.children[0]?.layout ?? {};
      element = make("div", `guessing-tk-frame ${manager === "grid" ? "grid" : (side ?? "")}`);
      element.append(...node.children.map(build));
    }
    const { row, column = 0, columnspan = 1 } = node.layout;
    element.style.gridRow = row === undefined ? "" : Number(row) + 1;
    element.style.gridColumn = `${Number(column) + 1} / span ${columnspan}`;
    element.dataset.number = node.number;
    return element;
  }

  // Like real pop-ups, these come one at a time, and the window waits until each is closed.
  function showPopups(window, [popup, ...rest]) {
    window.inert = Boolean(popup);
    if (!popup) return desk.querySelector(`[data-number="${lastUsed}"]`)?.focus();
    const ok = make("button", "", "OK");
    const inside = make("div", "guessing-tk-frame");
    inside.append(make("div", "guessing-tk-label", popup.message), ok);
    const box = framed(popup.title, inside);
    box.setAttribute("role", "alertdialog");
    box.setAttribute("aria-label", popup.message);
    ok.onclick = () => {
      box.remove();
      showPopups(window, rest);
    };
    desk.append(box);
    if (lastUsed !== null) ok.focus();
  }

  function draw() {
    const view = model.get("view");
    const window = view.window
      ? framed(view.window.text, build(view.window))
      : make("div", "", "The window has closed. Run the cell to open it again.");
    window.querySelectorAll("input").forEach((each, n) => each.setAttribute("aria-label", `Entry ${n + 1}`));
    desk.replaceChildren(window);
    printed.textContent = view.printed;
    showPopups(window, view.popups);
  }

  // Or Jupyter would take Enter on a button as "edit this cell".
  desk.dataset.lmSuppressShortcuts = "true";
  model.on("change:view", draw);
  draw();
}

export default { render };
