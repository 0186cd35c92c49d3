// Reading and answering from the page. Whatever the page does, it can answer only a request that it was sent.
import { TOO_LATE, type AnswerOutcome } from '../../model/request';
import type { RequestQueries } from '../../model/view';
import { answerRequest, readRequest, sessionAsking } from '../../monitor/actions';
import type { Monitor } from '../../monitor/monitor';
import { errorMessage } from '../../system/files';

const NOT_SHOWN: AnswerOutcome = {
  status: 'refused',
  message: 'That request was not shown in full, so nothing was sent.',
};

export function requestQueries(monitor: Monitor, isListOpen: () => boolean): RequestQueries {
  const sentInFull = new Set<string>();
  return {
    async readRequest(id) {
      for (const known of sentInFull) if (!sessionAsking(monitor.snapshot, known)) sentInFull.delete(known);
      const request = await readRequest(monitor, id);
      if (request && !request.isTooLarge) sentInFull.add(id);
      return request;
    },

    async answerRequest(id, answer) {
      if (!sessionAsking(monitor.snapshot, id)) return TOO_LATE;
      if (!isListOpen() || !sentInFull.delete(id)) return NOT_SHOWN;
      return answerRequest(monitor, id, answer).catch((error) => ({
        status: 'refused',
        message: `The answer could not be sent: ${errorMessage(error)}`,
      }));
    },
  };
}
