export class ApiError extends Error {
  /** `status` is 0 when the server could not be reached. `body` is the whole error response. */
  constructor(message, status, body) {
    super(message);
    this.status = status;
    this.body = body;
  }
}

// The server refuses a call from a tab whose account has since signed out, or it would act for someone else.
const { account, viewer } = document.body.dataset;

/** Calls the site as the current visitor. An object is sent as JSON, and a string as it is. */
export async function request(method, url, body, { headers, ...options } = {}) {
  const isJson = typeof body === "object";
  const response = await fetch(url, {
    method,
    body: isJson ? JSON.stringify(body) : body,
    headers: {
      ...(isJson && { "Content-Type": "application/json" }),
      ...(account && { "X-Account": account }),
      ...headers,
    },
    ...options,
  }).catch(() => {
    throw new ApiError("The server cannot be reached. Check your connection, then try again.", 0);
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => null);
  throw new ApiError(failure?.error?.message ?? `The server answered ${response.status}.`, response.status, failure);
}

let lastWrite;

/** api("POST", "/problems/x/runs", { code }) resolves to the JSON answer, or throws an ApiError. */
export async function api(method, path, body, options) {
  const send = () => request(method, `/api/v1${path}`, body, options);
  const response = await (method === "GET" || viewer ? send() : inTurn(send));
  return response.status === 204 ? null : response.json();
}

/** A new visitor's first write makes their guest account. Two at once would make two, and split the work. */
function inTurn(send) {
  const sent = lastWrite ? lastWrite.then(send) : send();
  lastWrite = sent.catch(() => {});
  return sent;
}
