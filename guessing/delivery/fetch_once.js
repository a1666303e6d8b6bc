// Goes in front of JupyterLite's service worker. Each notebook has a kernel of its own, and a
// private window's cache is too small for Python, so without this every one would fetch it again.
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== location.origin || !/\/static\/(pyodide|wheels)\//.test(pathname)) return;
  event.stopImmediatePropagation();
  event.respondWith(fetchOnce(event));
});

/** @param {FetchEvent} event @returns {Promise<Response>} */
async function fetchOnce(event) {
  const cache = await caches.open(`guessing-kit-${PYTHON_VERSION}`);
  const kept = await cache.match(event.request.url);
  if (kept) return kept;
  const response = await fetch(event.request, { cache: "no-cache" });
  if (response.status === 200) event.waitUntil(cache.put(event.request.url, response.clone()).catch(() => {}));
  return response;
}
