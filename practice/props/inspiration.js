export default async function (stage) {
  await stage.actor("Ilsa").update({ "system.attributes.inspiration": true });
}
