#!/bin/bash
# Every suite, with what the gate leaves out: the newest agents, older releases, packaging and the fault sweeps.
set -euo pipefail
export E2E_FULL_RUN=1

node scripts/e2e/provide-shared.mjs
npm test
npm run test:as-mac
# Packaging changes where the app's files and runtime are, not what the list does.
scripts/side-by-side.sh 2 \
  'npm run test:desktop' \
  'npm run test:claude' \
  'npm run test:remote' \
  'npm run test:codex' \
  'npm run explore -- --replay __tests__/fixtures/days' \
  'npm run test:mac' \
  "npm run test:packaged -- --testPathPatterns 'desktop/(main-job|set-up)'" \
  'npm run test:install'
