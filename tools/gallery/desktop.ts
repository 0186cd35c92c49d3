// A stand-in for a Mac's desktop, on which the animation is recorded: a menu bar, the demo's list and a caption.
import { trayAppearance } from '../../src/main/tray/appearance';

const frame = document.querySelector('iframe');

// The scene in the frame announces each snapshot, and the icon follows it as the app's icon does.
frame.addEventListener('snapshot', ({ detail: snapshot }) => {
  const { image, title } = trayAppearance(snapshot, true);
  for (const tray of document.querySelectorAll('.tray')) {
    tray.querySelector('img').srcset = `assets/tray/${image.replace('.png', '@2x.png')} 2x`;
    tray.querySelector('span').textContent = title;
  }
});

window.desktop = {
  /** Does what the app does for its global shortcut. */
  openList() {
    document.getElementById('magnified').remove();
    frame.style.visibility = 'visible';
    frame.contentWindow.focus();
    frame.contentWindow.changeView({ lastOpen: { count: 2, shows: 'sessions' } });
  },
  setCaption({ keys, text }) {
    document.querySelector('footer kbd').textContent = keys;
    document.querySelector('footer span').textContent = text;
  },
};
