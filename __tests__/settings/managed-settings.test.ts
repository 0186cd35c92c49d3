import { managedBan } from '../../src/agents/claude/install/managed-settings';
import { inHome, standIn, write } from '../support/files';

const ban = (profiles = []) => managedBan(inHome('managed-settings.json'), profiles);

test('drop-ins override the file and each other, in the order of their names', () => {
  write('managed-settings.json', { disableAllHooks: true });
  expect(ban()).toBe(`disableAllHooks is set in ${inHome('managed-settings.json')}`);
  write('managed-settings.d/10-base.json', { disableAllHooks: false });
  for (const ignored of ['.hidden.json', '20-old.json.bak'])
    write(`managed-settings.d/${ignored}`, { allowManagedHooksOnly: true });
  expect(ban()).toBeUndefined();
  const last = write('managed-settings.d/20-hooks.json', { allowManagedHooksOnly: true });
  expect(ban()).toBe(`allowManagedHooksOnly is set in ${last}`);
});

test("a Mac's first profile takes the place of the files", () => {
  standIn('plutil', 'cat "$5"');
  write('managed-settings.json', { disableAllHooks: true });
  const [strict, lax] = [
    write('strict.plist', { allowManagedHooksOnly: true }),
    write('lax.plist', { model: 'opus' }),
  ];
  expect(ban([inHome('absent.plist'), strict])).toBe(`allowManagedHooksOnly is set in ${strict}`);
  expect(ban([lax, strict])).toBeUndefined();
});
