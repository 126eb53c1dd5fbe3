// A second save must carry the fingerprint that the first one brought back.
$.ajaxPrefilter((request) => {
  if (request.type === "PUT") request.async = false;
});

$(document).ajaxError((event, reply, request) => {
  if (request.type !== "PUT") return;
  const stale = "This work, or its mark, has changed since the page was opened. Reload the page.";
  alert(`That was not saved. ${reply.status === 409 ? stale : "Reload the page, and try again."}`);
});

// A number field drops the comma of 1,5, and 15 then becomes full marks.
addEventListener("keydown", (event) => {
  if (event.key !== "," || event.target.type !== "number") return;
  event.preventDefault();
  document.execCommand("insertText", false, ".");
});
