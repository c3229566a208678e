// The static site's service worker. The build puts `RELEASE` above this line.
// A release is kept whole, and a new one takes over only once the old one's tabs have closed, so
// that scripts never meet an engine of another release.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FAMILY = `luckwright ${worker.registration.scope} `;
const CACHE = FAMILY + RELEASE.id;

async function keepRelease() {
  const cache = await caches.open(CACHE);
  // Some hosts redirect index.html to its folder, and a redirect cannot answer a navigation.
  const paths = RELEASE.paths.map((path) => (path === "index.html" ? "./" : path));
  await cache.addAll(paths.map((path) => new Request(path, { cache: "reload" })));
}

async function dropOlderReleases() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const url = new URL(request.url);
  const path = url.origin + url.pathname.replace(/index\.html$/, "");
  return (await caches.match(path, { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderReleases()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
