// Jest's global set-up in watch mode. The tests run the built hook and command, so each run builds what has changed.
import { execSync } from 'node:child_process';

export default () => void execSync('npm run --silent prepare', { stdio: 'inherit' });
