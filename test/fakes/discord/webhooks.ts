import { randomUUID } from 'node:crypto';
import { PermissionFlagsBits as Can, ChannelType } from 'discord.js';
import { messageIn, reach } from './channels.ts';
import { conform } from './openapi.ts';
import { Malformed, Refusal, type Request, type Routes } from './rest.ts';
import { checkEdit, checkImage, checkMessage, checkWebhookName } from './rules.ts';
import { isThread, type Json, type Webhook, type World } from './world.ts';

export const WEBHOOK_LIMIT = 15;

export const webhooksIn = (world: World, channel: string): Webhook[] =>
  [...world.webhooks.values()].filter((webhook) => webhook.channel_id === channel);

export function addWebhook(world: World, fields: Omit<Webhook, 'id' | 'token'>): Webhook {
  const webhook = { id: world.newId(), token: randomUUID(), ...fields };
  world.webhooks.set(webhook.id, webhook);
  world.announceWebhooks(webhook.channel_id);
  return webhook;
}

export function webhookRoutes(world: World): Routes {
  const demandManagement = (id: string) => {
    const channel = reach(world, id, Can.ManageWebhooks);
    if (isThread(channel) || !channel.guild_id)
      throw new Malformed('this kind of channel has no webhooks', 50024);
  };

  const find = (id: string, token?: string) => {
    const webhook = world.webhooks.get(id);
    if (!webhook) throw new Refusal(404, 10015, 'Unknown Webhook');
    if (token && token !== webhook.token) throw new Refusal(401, 50027, 'Invalid Webhook Token');
    return webhook;
  };

  const placeOf = (webhook: Webhook, { query }: Request) => {
    const thread = query.get('thread_id');
    if (thread && world.channels.get(thread)?.parent_id !== webhook.channel_id) {
      throw new Refusal(400, 10003, 'Unknown Channel');
    }
    if (!thread && world.channel(webhook.channel_id).type === ChannelType.GuildForum) {
      throw new Malformed('a forum needs a thread_id', 220001);
    }
    return thread ?? webhook.channel_id;
  };

  const sentBy = (webhook: Webhook, request: Request, id: string) => {
    const message = messageIn(world, placeOf(webhook, request), id);
    if (message.webhook_id !== webhook.id) throw new Refusal(404, 10008, 'Unknown Message');
    return message;
  };

  const checkLooks = ({ name, avatar }: Json) => {
    checkWebhookName(name);
    if (avatar) checkImage(avatar);
  };

  return {
    'GET /channels/*/webhooks': (_, channel) => {
      demandManagement(channel);
      return webhooksIn(world, channel);
    },

    'POST /channels/*/webhooks': ({ body }, channel_id) => {
      demandManagement(channel_id);
      checkLooks(body);
      conform(body, 'POST /channels/{channel_id}/webhooks');
      if (webhooksIn(world, channel_id).length >= WEBHOOK_LIMIT) {
        throw new Refusal(400, 30007, 'Maximum number of webhooks reached (15)');
      }
      const { name, avatar } = body;
      return addWebhook(world, { name, avatar, channel_id, application_id: world.application });
    },

    'PATCH /webhooks/*': ({ body }, id) => {
      const webhook = find(id);
      demandManagement(webhook.channel_id);
      checkLooks({ name: webhook.name, ...body });
      conform(body, 'PATCH /webhooks/{webhook_id}');
      world.announceWebhooks(webhook.channel_id);
      return Object.assign(webhook, body);
    },

    'POST /webhooks/*/*': (request, id, token) => {
      const webhook = find(id, token);
      const { content, components, username, avatar_url } = request.body;
      checkWebhookName(username ?? webhook.name);
      checkMessage(world, request);
      conform(request.body, 'IncomingWebhookRequestPartial');
      const message = world.publish(placeOf(webhook, request), {
        content,
        components,
        author: { id, bot: true, username: username ?? webhook.name, avatar: avatar_url ?? webhook.avatar },
        webhook_id: id,
        application_id: webhook.application_id,
      });
      return request.query.get('wait') === 'true' ? message : undefined;
    },

    'PATCH /webhooks/*/*/messages/*': (request, id, token, messageId) => {
      const message = sentBy(find(id, token), request, messageId);
      checkEdit(world, request, message);
      conform(request.body, 'IncomingWebhookUpdateRequestPartial');
      return world.rewrite(message, request.body);
    },

    'DELETE /webhooks/*/*/messages/*': (request, id, token, messageId) =>
      world.erase(sentBy(find(id, token), request, messageId)),
  };
}
