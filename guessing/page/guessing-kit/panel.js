// The course at a glance, in the left sidebar.
import { make, widgets } from "./jupyter.js";

/**
 * @param {import("./course.js").Course} course
 * @param {{open: Function, resume: Function, download: Function, keeper?: object}} actions
 * @returns {object} A Lumino widget.
 */
export function coursePanel(course, actions) {
  const panel = new widgets.Widget({ node: make("nav", { className: "guessing-course", ariaLabel: "Course" }) });
  panel.id = `guessing-course-${course.root.replace(/\W/g, "-")}`;
  Object.assign(panel.title, { label: "Course", caption: "Lessons, worksheets and marks" });
  panel.onActivateRequest = () => panel.node.querySelector("button").focus();
  const draw = () => {
    const focused = panel.node.contains(document.activeElement) && document.activeElement.name;
    panel.node.replaceChildren(...heading(course, actions), list(course, actions));
    if (focused) panel.node.querySelector(`[name="${CSS.escape(focused)}"]`)?.focus();
  };
  course.addEventListener("change", draw);
  draw();
  return panel;
}

const button = (name, onclick, className, ...inside) => make("button", { name, onclick, className }, ...inside);
const earned = ({ scores }) => Object.values(scores).reduce((sum, score) => sum + (score ?? 0), 0);

function heading({ progress, contents }, { resume, download, keeper }) {
  const last = contents.notebooks[progress.place?.notebook]?.label;
  const points = Object.values(progress.marks).reduce((sum, marks) => sum + earned(marks), 0);
  return [
    make("h2", {}, progress.student ? `${progress.student}’s work` : "Your course"),
    make("p", {}, `${points} point${points === 1 ? "" : "s"} so far, by your latest checks`),
    last && button("resume", resume, "guessing-button guessing-main", `Carry on with ${last}`),
    button("download", download, "guessing-button", "Download my work"),
    keeper?.found().length && button("earlier", () => keeper.offer(), "guessing-button", "Bring back earlier work"),
  ].filter(Boolean);
}

function list({ progress, contents }, { open }) {
  const link = (place, ...inside) => {
    const element = button(place, () => open(place), "guessing-step", contents.notebooks[place].label, ...inside);
    if (place === progress.place?.notebook) element.ariaCurrent = "page";
    return element;
  };
  const rows = contents.topics.map(({ name, title, lesson, worksheet, solutions }) => {
    const marks = progress.marks[name];
    const score = marks && `${earned(marks) >= marks.most ? "✓ " : ""}${earned(marks)} of ${marks.most}`;
    const steps = [lesson && link(lesson), worksheet && link(worksheet, ...(score ? [" ", make("b", {}, score)] : [])), solutions && link(solutions)];
    return make("li", {}, make("h3", {}, title), make("div", {}, ...steps.filter(Boolean)));
  });
  return make("ol", {}, ...rows);
}
