// A job changes what is installed on a host: the laptop sends an order, and gets one result.
// A newer copy on the host does the jobs of an older laptop, so fields can only be added.
import * as v from 'valibot';
import { AGENTS } from '../../agents/list';
import { Id, Line, listOf, someOf, Text, Time } from '../../model/fields';

/** The switches that a laptop has for each host. */
export const HOST_SWITCHES = AGENTS.flatMap((agent) => agent.switches).flatMap(({ name, forHosts }) =>
  forHosts ? { name, ...forHosts } : [],
);

const isOn = v.fallback(v.optional(v.boolean(), false), false);

/** What one laptop wants of one host. There is a field for each of `HOST_SWITCHES`, though the type names only two. */
export const Choices = v.object({
  answers: isOn,
  replies: isOn,
  ...(Object.fromEntries(HOST_SWITCHES.map(({ name }) => [name, isOn])) as object),
});

export type Choices = v.InferOutput<typeof Choices>;

/** The names of the host switches that are on in an object, such as a remote or a laptop's entry. */
export const chosenSwitches = (choices: object): string[] =>
  HOST_SWITCHES.flatMap(({ name }) => (Reflect.get(choices, name) === true ? name : []));

/** 0.2.0 stored no ids. When its files are loaded, the laptop's remote and the host's entry both get this one. */
export const ID_OF_0_2_0 = 'earlier';

export const Order = v.object({
  /** The laptop sends `update` by itself, so that job never installs on a host that has nothing of ours. */
  job: v.picklist(['add', 'update', 'remove']),
  /** Names the laptop to this host. */
  id: Id,
  choices: Choices,
  /** The choices that this very command switches on. The others were made earlier. */
  asked: v.optional(someOf(Id, 20), []),
  /** What the laptop calls itself, so that people can tell its entry from another's. */
  laptopName: v.optional(Line),
  /** The laptop's ids for its other remotes, from which the host can tell that it was already added under another name. */
  otherIds: v.array(Id),
});

export type Order = v.InferOutput<typeof Order>;

/** A laptop that uses a host. Releases before 0.4.0 recorded no name and no date. */
export const Laptop = v.object({
  id: v.pipe(v.string(), v.regex(/^\w{1,64}$/)),
  name: v.optional(Line),
  addedAt: v.optional(Time),
  ...Choices.entries,
});

export type Laptop = v.InferOutput<typeof Laptop>;

export const JobResult = v.object({
  type: v.literal('result'),
  ok: v.boolean(),
  sentences: listOf(Text, 20),
  /** The job failed, and the laptop has no entry there: nothing is left for it to remove. */
  leftNothing: v.optional(v.boolean()),
  /** After an add: the laptop's choices that are switched off on the host. */
  offThere: v.optional(someOf(Id, 20)),
  /** After a remove: the laptops for which ccperch stays there. */
  remaining: v.optional(someOf(Laptop, 50)),
  /** Refused: the laptop has this host already, under the name that has this id. */
  sameAs: v.optional(Id),
});

export type JobResult = v.InferOutput<typeof JobResult>;
