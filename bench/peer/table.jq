# From the {work, who, ms} of bench/peers to two Markdown tables: the targets, and every median.
def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
def rounded($places): . * pow(10; $places) | round / pow(10; $places);
def row: "| " + join(" | ") + " |";
def verdict(met): if met then "met" else "missed" end;

(group_by([.work, .who]) | map(.[0] + {ms: map(.ms) | median})) as $medians
| def ms($work; $who): $medians | map(select(.work == $work and .who == $who))[0].ms;
  def fastest_peer($work): $medians | map(select(.work == $work and .who != "Bestiary")) | min_by(.ms);
  def times($title; $ours; $peer): [$title, "\($ours | round) ms", "\($peer.ms | round) ms (\($peer.who))"];
  def faster($title; $work; $peers_work; $target):
      ms($work; "Bestiary") as $ours | fastest_peer($peers_work) as $peer | ($peer.ms / $ours) as $ratio
      | times($title; $ours; $peer)
        + ["\($ratio | rounded(2))x as fast", "\($target)x", verdict($ratio >= $target)];
  def within($title; $work; $target):
      ms($work; "Bestiary") as $ours | fastest_peer($work) as $peer | ($ours / $peer.ms) as $ratio
      | times($title; $ours; $peer)
        + ["\($ratio | rounded(2))x its time", "within \($target)x", verdict($ratio <= $target)];

  (["Work", "Bestiary", "Fastest peer", "Ratio", "Target", "Result"] | row),
  "|---|---|---|---|---|---|",
  (faster("`fox_cub` `views` sheet, warm"; "fox_cub warm"; "fox_cub warm"; 3),
   faster("The same from process start"; "fox_cub cold"; "fox_cub cold"; 10),
   faster("The same, with our Mesa shader cache empty"; "fox_cub uncached"; "fox_cub cold"; 4),
   faster("`gerald` `views` sheet, warm"; "gerald warm"; "gerald warm"; 2),
   within("`diff` of a 2048x1024 pair that differs everywhere"; "diff everywhere"; 2.5),
   within("`diff` of the same size with one small change"; "diff small"; 1.2)
   | row),
  "",
  (["ms a sheet", "`fox_cub`, warm", "from process start", "`gerald`, warm", "from process start"] | row),
  "|---|---|---|---|---|",
  ($medians[] | select(.work == "fox_cub cold").who as $who
   | [$who, (ms("fox_cub warm", "fox_cub cold", "gerald warm", "gerald cold"; $who) | if . then "\(round)" else "" end)]
   | row)
