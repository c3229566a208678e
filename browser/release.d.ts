/** What the site's build puts at the top of its service worker. */
declare const RELEASE: { id: string; paths: string[] };
