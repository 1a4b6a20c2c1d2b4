-- Sends the requests listed in a file, one "path<TAB>cookies" to a line, in order.
local requests, sent = {}, 0

function init(args)
  for line in io.lines(args[1]) do
    local path, cookies = line:match("(.-)\t(.*)")
    local headers = { Cookie = cookies, ["Sec-Fetch-Site"] = "same-origin", ["Accept-Encoding"] = "gzip" }
    table.insert(requests, wrk.format("GET", path, headers))
  end
end

function request()
  sent = sent + 1
  return requests[(sent - 1) % #requests + 1]
end

function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  local rate = summary.requests / summary.duration * 1e6
  print(string.format("%.0f requests/s, p99 %.0f ms, %d failed", rate, latency:percentile(99) / 1000, failed))
end
