// Process 10 is our own link to the host at 10.0.0.7. 11 is a tab that goes there, 12 one that goes elsewhere,
// 13 a ControlMaster that nobody else uses, and 14 one that is in use.
import { Machine } from '../../src/system/programs';
import { listSshSockets, sshFromPort } from '../../src/terminals/ssh-process';

const LSOF = `p10
fcwd\ntDIR\nn/Users/me
f3\ntIPv4\nn192.168.1.5:50010->10.0.0.7:22
f4\ntunix\nn->0x5f1b9c2e7a3d4401
p11
f0\ntCHR\nn/dev/ttys003
f3\ntIPv4\nn192.168.1.5:50011->10.0.0.7:22
f5\ntIPv6\nn[::1]:8080
p12
f3\ntIPv6\nn[fd00::5]:50012->[fd00::9]:22
p13
f3\ntIPv4\nn192.168.1.5:50013->10.0.0.7:22
f4\ntunix\nn/Users/me/.ssh/one.Xq3v
p14
f3\ntIPv4\nn192.168.1.5:50014->10.0.0.7:22
f4\ntunix\nn/Users/me/.ssh/two.Lm8c
f8\ntunix\nn/Users/me/.ssh/two.Lm8c`;

const SS = `
tcp   ESTAB 0 0 192.168.1.5:50010 10.0.0.7:22 users:(("ssh",pid=10,fd=3))
u_str ESTAB 0 0 * 901 * 902 users:(("ssh",pid=11,fd=4))
tcp   ESTAB 0 0 192.168.1.5:50011 10.0.0.7:22 users:(("ssh",pid=11,fd=3))
tcp   ESTAB 0 0 [fd00::5]:50012 [fd00::9]:22 users:(("ssh",pid=12,fd=3))
tcp   ESTAB 0 0 192.168.1.5:50013 10.0.0.7:22 users:(("ssh",pid=13,fd=3))
tcp   ESTAB 0 0 192.168.1.5:50014 10.0.0.7:22 users:(("ssh",pid=14,fd=3))
u_str ESTAB 0 0 /home/me/.ssh/two.Lm8c 903 * 904 users:(("ssh",pid=14,fd=8))
tcp   ESTAB 0 0 192.168.1.5:50015 10.0.0.7:22 users:(("nc",pid=15,fd=3))`;

describe.each(
  [
    ['darwin', 'lsof', LSOF],
    ['linux', 'ss', SS],
  ].map(([platform, program, output]) => ({ platform, program, output })),
)('on $platform', ({ platform, program, output }) => {
  const run = async (call) => (call.program === program ? { ok: true, output } : { ok: false, error: '' });

  test.each([
    ['a tab that goes to the host', 50011, 11],
    ['a master that serves only its own tab', 50013, 13],
    ['no tab that goes elsewhere', 50012, undefined],
    ['no master that serves other tabs', 50014, undefined],
    ['no other program', 50015, undefined],
    ['not our own link', 50010, undefined],
    ['no forwarded port', 8080, undefined],
  ])('it finds %s', async (_, port, pid) => {
    expect(sshFromPort(await listSshSockets(new Machine(run, platform)), port, 10)).toBe(pid);
  });

  test('it finds nothing when our own link goes through a proxy', async () => {
    expect(sshFromPort(await listSshSockets(new Machine(run, platform)), 50011, 99)).toBeUndefined();
  });
});
