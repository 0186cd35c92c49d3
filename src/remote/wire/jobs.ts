// A job changes what is installed on a host: the laptop sends an order, and gets one result.
// A newer copy does an older laptop's jobs, so fields can only be added.
import * as v from 'valibot';
import { Id, Line, listOf, someOf, Text, Time } from '../../model/fields';

const isOn = v.fallback(v.optional(v.boolean(), false), false);

/** What one laptop wants of one host. A choice that has an agent's name is for that agent's sessions. */
export const Choices = v.object({ answers: isOn, replies: isOn, codex: isOn });

export type Choices = v.InferOutput<typeof Choices>;
export type Choice = keyof Choices;

export const CHOICES = Object.keys(Choices.entries) as Choice[];

export const Order = v.object({
  /** `update` is sent unasked, and so never installs where nothing of ours is. */
  job: v.picklist(['add', 'update', 'remove']),
  /** Names the laptop to this host. */
  id: Id,
  choices: Choices,
  /** The choices that this very command switches on. The others were made earlier. */
  asked: v.optional(someOf(v.picklist(CHOICES), 20), []),
  /** What the laptop calls itself, so that people can tell its entry from another's. */
  laptopName: v.optional(Line),
  /** The laptop added this host with 0.2.0, which kept no entries. */
  isFromEarlier: v.boolean(),
  /** The laptop's ids for its other remotes, by which the host knows itself under another name. */
  otherIds: v.array(Id),
  /** Some of those are from 0.2.0 too, and so may use this home without an entry to show it. */
  hasEarlierOthers: v.boolean(),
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
  offThere: v.optional(someOf(v.picklist(CHOICES), 20)),
  /** After a remove: the laptops for which ccperch stays there. */
  remaining: v.optional(someOf(Laptop, 50)),
  /** Refused: the laptop has this host already, under the name that has this id. */
  sameAs: v.optional(Id),
  /** Refused until the laptop's other remotes from 0.2.0 have their entries. */
  needsOthersUpdated: v.optional(v.boolean()),
});

export type JobResult = v.InferOutput<typeof JobResult>;
