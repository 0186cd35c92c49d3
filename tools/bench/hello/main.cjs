// The baseline: the least that a menubar app with a preloaded window can be.
const { menubar } = require('menubar');

menubar({
  dir: __dirname,
  icon: `${__dirname}/../../../assets/tray/thinking.png`,
  preloadWindow: true,
  browserWindow: { width: 340, height: 400 },
});
