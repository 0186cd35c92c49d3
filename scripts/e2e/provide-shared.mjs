// Fetches what several suites use, so that they don't race for it when they run side by side.
import { claudeCode, codex, electronFolder } from './provide.mjs';

electronFolder();
claudeCode();
codex();
