// The gallery's front page: each scene in two frames, one light and one dark.
import { SCENES } from './scenes';

for (const name of Object.keys(SCENES)) {
  const address = `scene.html?name=${name}`;
  const frames = ['light', 'dark'].map(
    (scheme) =>
      `<iframe title="${name}, ${scheme}" src="${address}" style="color-scheme: ${scheme}"></iframe>`,
  );
  document.body.insertAdjacentHTML(
    'beforeend',
    `<h2><a href="${address}">${name}</a></h2>${frames.join('')}`,
  );
}

// esbuild's server announces each rebuild here.
new EventSource('/esbuild').addEventListener('change', () => location.reload());
