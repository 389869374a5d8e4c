// Why a request has no answer, in a sentence for the user.

/** @typedef {"refused" | "too_large" | "busy" | "unreachable" | "crashed" | "overran"} Kind */

/** @type {Record<number, Kind>} */
const KIND_OF_STATUS = { 413: "too_large", 429: "busy", 500: "crashed" };

export class BackendError extends Error {
  /**
   * @param {Kind} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.name = "BackendError";
    this.kind = kind;
  }

  /**
   * @param {number} status
   * @param {Blob} body
   */
  static async ofRefusal(status, body) {
    const isOurs = body.type === "application/json";
    const message = isOurs ? JSON.parse(await body.text()).error : `The request failed with status ${status}.`;
    return new BackendError(KIND_OF_STATUS[status] ?? "refused", message);
  }
}
