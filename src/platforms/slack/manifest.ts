import type { CommandSpec } from '../../runtime/command.ts';

export const BOT_SCOPES = [
  // Hearing messages, and learning who else can.
  'channels:history',
  'channels:read',
  'groups:history',
  'groups:read',
  'im:history',
  'im:read',
  'mpim:history',
  'mpim:read',
  'users:read',
  // Speaking under a character's name and icon.
  'chat:write',
  'chat:write.customize',
  // Commands, and sending their exports by DM.
  'commands',
  'files:write',
  'im:write',
  // Telling who is a manager.
  'usergroups:read',
];

/** What an operator gives Slack to create the app. */
export const slackManifest = (commands: readonly CommandSpec[]) => ({
  display_information: {
    name: 'Offbook',
    description: 'Role-play with characters who remember the people they meet',
  },
  features: {
    bot_user: { display_name: 'Offbook', always_online: true },
    // Without a writable messages tab, nobody can send the app a DM.
    app_home: { messages_tab_enabled: true, messages_tab_read_only_enabled: false },
    slash_commands: commands.map(({ name, description, subcommands }) => ({
      command: `/${name}`,
      description,
      usage_hint: subcommands.map((subcommand) => subcommand.name).join(' | '),
      // Mentions then arrive as ids.
      should_escape: true,
    })),
  },
  oauth_config: { scopes: { bot: BOT_SCOPES } },
  settings: {
    socket_mode_enabled: true,
    interactivity: { is_enabled: true },
    // No `app_mention`: a mention arrives as a message too.
    event_subscriptions: { bot_events: ['message.channels', 'message.groups', 'message.im', 'message.mpim'] },
  },
});
