// What `doctor` says about the remotes.
import { shellWord } from '../../model/text';
import { readRemotesOrThrow } from '../../remote/client/remotes-file';
import { errorMessage } from '../../system/files';
import { CCPERCH } from '../command-name';
import { fault, ok, type Finding } from '../doctor/finding';
import { connectToAll, type LinkReport } from './connect';

export async function checkRemotes(): Promise<Finding[]> {
  try {
    readRemotesOrThrow();
    return (await connectToAll()).map(findingOn);
  } catch (error) {
    return [{ level: 'fault', text: errorMessage(error) }];
  }
}

function findingOn({ name, connected, problem }: LinkReport): Finding {
  if (!problem) return ok(`${name}: ccperch is connected, and its hooks are in place`);
  // The trouble of a link names its own cure.
  if (!connected) return { level: 'fault', text: problem };
  return fault(problem, `Run: ${CCPERCH} remote add ${shellWord(name)}`);
}
