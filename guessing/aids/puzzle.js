// Runs wholly in the browser, so a slow link can't reorder a learner's clicks.
function render({ model, el }) {
  const { task, why, orders, lines: shuffled } = model.get("content");
  const lines = [...shuffled];
  el.classList.add("guessing-puzzle");
  el.innerHTML = `<strong>Put the lines in order</strong>${task}<ol></ol>
    <button class="guessing-check">Check my order</button> <span role="status"></span>`;
  const list = el.querySelector("ol");
  const status = el.querySelector("[role=status]");

  function arrow(index, step) {
    const button = document.createElement("button");
    button.textContent = step < 0 ? "▲" : "▼";
    button.setAttribute("aria-label", `Move ${step < 0 ? "up" : "down"}: ${lines[index].trim()}`);
    button.onclick = () => move(index, index + step, step < 0 ? 0 : 1);
    return button;
  }

  function move(from, to, focused) {
    if (to < 0 || to >= lines.length) return;
    lines.splice(to, 0, ...lines.splice(from, 1));
    draw();
    status.textContent = `Moved to line ${to + 1}.`;
    list.children[to].children[focused].focus();
  }

  let dragged = null;
  function draw() {
    list.replaceChildren(...lines.map((line, index) => {
      const row = Object.assign(document.createElement("li"), { draggable: true });
      const text = Object.assign(document.createElement("code"), { textContent: line });
      row.append(arrow(index, -1), arrow(index, 1), text);
      row.ondragstart = () => { dragged = index; };
      row.ondragend = () => { dragged = null; };
      row.ondragover = (event) => { event.preventDefault(); event.stopPropagation(); };
      row.ondrop = (event) => { event.preventDefault(); if (dragged !== null) move(dragged, index, 0); };
      return row;
    }));
  }

  el.querySelector(".guessing-check").onclick = () => {
    if (!orders) return model.send(lines);
    const firstWrong = orders.map((order) => order.findIndex((line, n) => line !== lines[n]));
    if (firstWrong.includes(-1)) status.innerHTML = `<strong>✓ That's it.</strong> ${why}`;
    else status.textContent = `✗ Not yet. Which line belongs in place ${Math.max(...firstWrong) + 1}?`;
  };
  model.on("msg:custom", (verdict) => (status.innerHTML = verdict));
  draw();
}

export default { render };
