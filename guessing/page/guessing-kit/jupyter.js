// What the other modules use of JupyterLab. `borrow` fills these in before any of them loads.
export let application, apputils, cells, coreutils, docmanager, notebook, widgets;

/** @param {object} shared JupyterLab's packages, by name and then by version. */
export async function borrow(shared) {
  const load = async (name) => (await Object.values(shared[name])[0].get())();
  const names = ["application", "apputils", "cells", "coreutils", "docmanager", "notebook"];
  [application, apputils, cells, coreutils, docmanager, notebook] = await Promise.all(
    names.map((name) => load(`@jupyterlab/${name}`)),
  );
  widgets = await load("@lumino/widgets");
}

/** @returns {boolean} True on the static site, where Python runs in the browser. */
export const onSite = () => Boolean(coreutils.PageConfig.getOption("guessingEdition"));

/** @returns {boolean} */
export const onBinder = () =>
  coreutils.PageConfig.getOption("guessingOnBinder") === "true" ||
  location.hostname.endsWith(".mybinder.org");

/**
 * An element. Text among its children stays text.
 * @param {string} tag
 * @param {object} properties
 * @param {...(Node|string)} children
 * @returns {HTMLElement}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Calls of the result wait their turn, so that two never write one file at once.
 * @param {(...args: any[]) => Promise<any>} task
 * @returns {(...args: any[]) => Promise<any>}
 */
export function oneAtATime(task) {
  let last = Promise.resolve();
  return (...args) => (last = last.catch(() => {}).then(() => task(...args)));
}
