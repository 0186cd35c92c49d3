/** The fields that the events of one tool call share. */
export const tool = (name, input = {}, id = `use-${name}`) => ({
  tool_name: name,
  tool_input: input,
  tool_use_id: id,
});

export const bash = (command, id = `use-${command}`) => tool('Bash', { command }, id);

/** A PermissionRequest has no tool_use_id. */
export const asRequest = (call) => ({ ...call, tool_use_id: undefined });
