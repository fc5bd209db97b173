const inCopper = (coin) => Math.round(100 / CONFIG.DND5E.currencies[coin].conversion);

export class CurrencyManager {
  /** Pays in the coin asked for, then from the smallest up. A larger coin is broken into the coin asked for. */
  static getActorCurrencyUpdates(actor, amount, denomination) {
    const currency = { ...actor.system.currency };
    const others = Object.keys(currency).filter((coin) => coin !== denomination);
    const unit = inCopper(denomination);
    let owed = Math.round(amount * unit);
    for (const coin of [denomination, ...others.sort((a, b) => inCopper(a) - inCopper(b))]) {
      const round = inCopper(coin) > unit ? Math.ceil : Math.floor;
      const count = Math.min(currency[coin], round(Math.max(owed, 0) / inCopper(coin)));
      currency[coin] -= count;
      owed -= count * inCopper(coin);
    }
    if (owed < 0) currency[denomination] += Math.floor(-owed / unit);
    return { system: { currency }, remainder: Math.max(owed, 0) / unit, item: [] };
  }

  static deductActorCurrency(actor, amount, denomination) {
    if (amount <= 0) return;
    const { system, remainder } = this.getActorCurrencyUpdates(actor, amount, denomination);
    if (remainder) throw new Error(`${actor.name} cannot pay ${amount} ${denomination}.`);
    return actor.update({ system });
  }
}
