// Opens the gallery in a browser, for the scripts that take pictures of it.
import fs from 'node:fs';
import { chromium } from 'playwright-core';
import { serveGallery } from './server.mjs';

function launchBrowser() {
  const onPath = process.env.PATH.split(':').map((folder) => `${folder}/chromium`);
  const executablePath = onPath.find((file) => fs.existsSync(file));
  return chromium.launch(executablePath ? { executablePath } : { channel: 'chrome' });
}

/** Calls `work` with a page of that size and the gallery's address. An error in the page fails the script. */
export async function withGallery(viewport, work) {
  const { builder, address } = await serveGallery();
  let browser;
  try {
    browser = await launchBrowser();
    const page = await browser.newPage({ viewport, deviceScaleFactor: 2 });
    page.on('pageerror', (error) => {
      console.error(page.url(), error);
      process.exitCode = 1;
    });
    await work(page, address);
  } finally {
    await browser?.close();
    await builder.dispose();
  }
}
