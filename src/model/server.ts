import OpenAI from 'openai';

export interface ServerOptions {
  baseUrl: string;
  apiKey?: string;
}

export const connect = (
  { baseUrl, apiKey }: ServerOptions,
  limits: { timeout: number; maxRetries: number },
) =>
  // The client insists on a key, which local servers do not have.
  new OpenAI({ baseURL: baseUrl, apiKey: apiKey ?? 'none', logLevel: 'off', ...limits });
