import { cleanUp } from '../__tests__/support/cleanup';
import { enterNewHome } from '../__tests__/support/home';

/** Gives `work` what jest gives a test: a home of its own, and an end to all that it starts. */
export async function inOwnHome(work) {
  const deleteHome = enterNewHome(process.env);
  try {
    return await work();
  } finally {
    await cleanUp();
    deleteHome();
  }
}
