// Opens the socket while the rest of the page is still on its way, which saves two round trips. `Link` takes it over.

{
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const page = /** @type {{ spareSocket?: WebSocket | null }} */ (window);
  if (page.spareSocket === undefined)
    page.spareSocket = new WebSocket(new URL("../../", script.src).href.replace("http", "ws"));
}
