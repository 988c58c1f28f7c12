// In a large game, a menu of players is drawn with only its chosen name, and gets the rest when it is used.

export function completeMenu(menu) {
  const leftOut = menu.dataset.offersAllBut?.split(" ");
  if (!leftOut) return;
  delete menu.dataset.offersAllBut;
  const { value } = menu;
  const drawn = new Map([...menu.options].map((option) => [option.value, option]));
  const names = [...menu.form.querySelectorAll("[data-faces] [data-seat]")]
    .map((face) => face.dataset)
    .filter(({ seat }) => !leftOut.includes(seat))
    .map(
      ({ seat, name }) =>
        drawn.get(seat) ?? Object.assign(new Option(name, seat), { translate: false }),
    );
  menu.options[0].after(...names);
  menu.value = value;
}
