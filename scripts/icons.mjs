// Draws the PNG files in assets/, because Electron reads no SVG.
import fs from 'node:fs';
import { Resvg } from '@resvg/resvg-js';

const BODY = 'M1.75 12.75 7.75 7V5.6a3.1 3.1 0 0 1 5.9-1.3l2.6 1.2-2.4 1v.9a5.35 5.35 0 0 1-5.35 5.35Z';
const PERCH = 'M7.5 13v3M10.5 12.5V16M4 16.5h10';

const bird = (color, { filled = false, opacity = 1 } = {}) => `
  <mask id="eye"><rect width="18" height="18" fill="white"/><circle cx="11.2" cy="5.5" r=".95" fill="black"/></mask>
  <g stroke="${color}" opacity="${opacity}">
    <path d="${BODY}" stroke-width="1.3" ${filled ? `fill="${color}" mask="url(#eye)"` : ''}/>
    <path d="${PERCH}"/>
    ${filled ? '' : `<circle cx="11" cy="5.6" r=".8" fill="${color}" stroke="none"/>`}
  </g>`;

// macOS takes only a template's shape. The grey is for Linux, where it has to suit light and dark bars.
const TEMPLATE_GREY = '#858585';

const TRAY = {
  permission: `
    <path d="M9 2.6 16 15H2Z" fill="#f59b00" stroke="#f59b00" stroke-width="2"/>
    <path d="M9 7v3.4M9 13.4v.1" stroke="#241700" stroke-width="2"/>`,
  error: `<path d="m4 4 10 10m0-10L4 14" stroke="#f5392c" stroke-width="3"/>`,
  thinking: bird('#1f86ff', { filled: true }),
  idleTemplate: bird(TEMPLATE_GREY),
  noneTemplate: bird(TEMPLATE_GREY, { opacity: 0.45 }),
};

const APP = `
  <linearGradient id="sky" x2="0" y2="1"><stop stop-color="#3f9bff"/><stop offset="1" stop-color="#0b5ed7"/></linearGradient>
  <rect x="1.76" y="1.76" width="14.48" height="14.48" rx="3.25" fill="url(#sky)"/>
  <g transform="translate(3.6 3.3) scale(.6)">${bird('white', { filled: true })}</g>`;

function draw(file, shapes, width) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 18 18" fill="none"
    stroke-linecap="round" stroke-linejoin="round">${shapes}</svg>`;
  const image = new Resvg(svg, { fitTo: { mode: 'width', value: width }, font: { loadSystemFonts: false } });
  fs.writeFileSync(new URL(`../assets/${file}`, import.meta.url), image.render().asPng());
}

for (const [name, shapes] of Object.entries(TRAY)) {
  draw(`tray/${name}.png`, shapes, 18);
  draw(`tray/${name}@2x.png`, shapes, 36);
}
draw('app.png', APP, 1024);
