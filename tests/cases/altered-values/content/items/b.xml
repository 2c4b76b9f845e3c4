<Item id="key" name="Key"><Door>007</Door><Cost>3-Apr</Cost></Item>
