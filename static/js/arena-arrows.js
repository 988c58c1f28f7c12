// Arrows between faces, wherever the page has put them.

const BOW = 0.75; // how far an arrow between two seats on one side swings towards the middle

function svg(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function circleOf(face, frame) {
  const box = face.getBoundingClientRect();
  const radius = box.width / 2;
  return { x: box.x + radius - frame.x, y: box.y + radius - frame.y, radius };
}

/** A point outside `circle`, on the way to `aim`. */
function towards(circle, aim, gap) {
  const share = (circle.radius + gap) / Math.hypot(aim.x - circle.x, aim.y - circle.y);
  return { x: circle.x + (aim.x - circle.x) * share, y: circle.y + (aim.y - circle.y) * share };
}

function arrow({ source, target, classes = "", lift = 0 }, frame) {
  const from = circleOf(source, frame);
  const to = circleOf(target, frame);
  const between = (from.x + to.x) / 2;
  const reach = Math.min(1, 0.3 + Math.abs(from.y - to.y) / frame.height);
  const bend = {
    x: between + (frame.width / 2 - between) * (BOW * reach + lift),
    y: (from.y + to.y) / 2 - lift * frame.height,
  };
  const head = to.radius * 0.35 + frame.width / 120;
  const start = towards(from, bend, 2);
  const end = towards(to, bend, head);
  const angle = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  const hue = [...source.classList].find((name) => name.startsWith("hue-"));
  const drawn = svg("g", { class: `arena-arrow ${hue} ${classes}` });
  drawn.append(
    svg("path", { d: `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}` }),
    svg("polygon", {
      points: "0.9,0 -0.2,0.55 -0.2,-0.55",
      transform: `translate(${end.x} ${end.y}) rotate(${angle}) scale(${head})`,
    }),
  );
  return drawn;
}

/** An arrow's `lift`, from 0 to 1, bends it further, to part it from another between its faces. */
export function drawArrows(canvas, arrows) {
  const frame = canvas.getBoundingClientRect();
  canvas.replaceChildren(...arrows.map((each) => arrow(each, frame)));
}
