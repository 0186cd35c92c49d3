// electron-builder's afterPack hook. Its own `identity: "-"` takes any certificate with a dash in its name,
// and signs nothing in a pull request's build.
const { execFileSync } = require('node:child_process');

module.exports = ({ electronPlatformName, appOutDir }) => {
  if (electronPlatformName !== 'darwin') return;
  const app = `${appOutDir}/ccperch.app`;
  // codesign refuses files that carry Finder's attributes.
  execFileSync('xattr', ['-crs', app], { stdio: 'inherit' });
  execFileSync('codesign', ['--force', '--deep', '--sign', '-', app], { stdio: 'inherit' });
};
